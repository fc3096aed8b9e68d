// Package chaos holds one test: random users against a model of what must be true, while the parts around them fail.
package chaos
