// Package clustertest holds the tests of the cluster as a whole: several instances, and services that die.
package clustertest
