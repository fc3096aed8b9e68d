package config

import (
	"errors"
	"fmt"
	"net/netip"
	"reflect"
	"strings"

	"github.com/caarlos0/env/v11"
	"github.com/dustin/go-humanize"
)

// Bytes is a size, written plainly or with a unit.
type Bytes int64

// UnmarshalText implements encoding.TextUnmarshaler.
func (b *Bytes) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > 1<<60 {
		return fmt.Errorf("%q is no size; write it like 500MB or 100GiB", text)
	}
	*b = Bytes(size)
	return nil
}

// Switch is on or off.
type Switch bool

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Switch) UnmarshalText(text []byte) error {
	if string(text) != "on" && string(text) != "off" {
		return fmt.Errorf("%q is neither on nor off", text)
	}
	*s = string(text) == "on"
	return nil
}

// Network is an address or a range of them.
type Network netip.Prefix

// UnmarshalText implements encoding.TextUnmarshaler.
func (n *Network) UnmarshalText(text []byte) error {
	written := strings.TrimSpace(string(text))
	if address, err := netip.ParseAddr(written); err == nil {
		*n = Network(netip.PrefixFrom(address, address.BitLen()))
		return nil
	}
	return (*netip.Prefix)(n).UnmarshalText([]byte(written))
}

// nameSettings makes the parser's errors name variables instead of Go fields.
func nameSettings(err error) error {
	all, ok := errors.AsType[env.AggregateError](err)
	if !ok {
		return err
	}
	for i, one := range all.Errors {
		if unparsed, ok := errors.AsType[env.ParseError](one); ok {
			field, _ := reflect.TypeFor[Config]().FieldByName(unparsed.Name)
			all.Errors[i] = fmt.Errorf("%s%s: %w", Prefix, field.Tag.Get("env"), unparsed.Err)
		}
	}
	return errors.Join(all.Errors...)
}
