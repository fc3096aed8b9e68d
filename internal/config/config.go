// Package config reads the environment into one validated struct.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/caarlos0/env/v11"
)

// Prefix begins the name of every setting.
const Prefix = "ALBUMEN_"

// Config is the settings. Each may instead be read from the file that NAME_FILE names.
// The comments on the fields are written for operators: Reference turns them into docs/settings.md.
type Config struct {
	// Address of the site and the API.
	Listen string `env:"LISTEN" envDefault:"127.0.0.1:8080"`
	// Address of /metrics and /debug/pprof/, never the public one. Off by default.
	MetricsListen string `env:"METRICS_LISTEN"`
	// In a cluster, api answers requests and worker handles events, so that they scale apart. all does both.
	Role string `env:"ROLE" envDefault:"all"`
	// The address that people use, such as https://photos.example.com, when a proxy stands in front.
	PublicURL string `env:"PUBLIC_URL"`
	// Addresses or networks whose X-Forwarded-For is believed, separated by commas.
	TrustedProxies []Network `env:"TRUSTED_PROXIES"`
	// Database, files and generated key of the embedded profile.
	DataDir string `env:"DATA_DIR" envDefault:"./data"`
	// Where the models of recognition are kept. Without it, that is `models` in the data folder. The servers of a cluster share one.
	ModelsDir string `env:"MODELS_DIR"`
	// invite: the first account becomes admin, later ones need an invitation. open: anyone may join.
	SignUp string `env:"SIGNUP" envDefault:"invite"`
	// Limit of a new account: plain bytes, or with a unit. Unless this is set, only the disk limits the first account.
	DefaultQuota Bytes `env:"DEFAULT_QUOTA" envDefault:"100GiB"`
	// off lifts the limits on guessing and on guests, for benchmarks.
	RateLimit Switch `env:"RATE_LIMIT" envDefault:"on"`
	// on makes media URLs work only from the address that asked for them.
	BindURLsToIP Switch `env:"BIND_URLS_TO_IP" envDefault:"off"`
	// Keys of 32 or more characters that sign tokens and URLs, separated by commas. The first signs, all verify. The embedded profile
	// generates one.
	SecretKeys []string `env:"SECRET_KEYS"`
	// A tile server, such as https://tiles.example.com/{z}/{x}/{y}.png. Without one the map is an outline, and browsers ask no third
	// party.
	MapTileURL string `env:"MAP_TILE_URL"`
	// debug, info, warn or error.
	LogLevel slog.Level `env:"LOG_LEVEL" envDefault:"info"`

	// HubMirror is HF_ENDPOINT, which stands in for Hugging Face. It has no prefix, since every client of that hub reads it.
	HubMirror string

	Provider
	Cluster
	Operators
	Folders

	quotaIsChosen bool
}

// QuotaIsChosen reports whether the operator has set DefaultQuota, which then holds for the first account too.
func (c Config) QuotaIsChosen() bool { return c.quotaIsChosen }

// Load reads settings from NAME=value pairs, such as os.Environ returns.
func Load(environment []string) (Config, error) {
	variables := env.ToMap(environment)
	for name, path := range env.ToMap(environment) {
		if setting, ok := strings.CutSuffix(name, "_FILE"); ok && strings.HasPrefix(name, Prefix) && path != "" {
			content, err := os.ReadFile(path)
			if err != nil {
				return Config{}, fmt.Errorf("%s: %w", name, err)
			}
			variables[setting] = strings.TrimSpace(string(content))
		}
	}
	config, err := env.ParseAsWithOptions[Config](env.Options{Prefix: Prefix, Environment: variables})
	if err != nil {
		return config, nameSettings(err)
	}
	config.quotaIsChosen = variables[Prefix+"DEFAULT_QUOTA"] != ""
	if config.MetricsListen == "off" {
		config.MetricsListen = ""
	}
	config.HubMirror = variables["HF_ENDPOINT"]
	config.ModelsDir = cmp.Or(config.ModelsDir, filepath.Join(config.DataDir, "models"))
	config.PublicURL = strings.TrimSuffix(config.PublicURL, "/")
	return config, errors.Join(config.check(), config.Provider.check(config.PublicURL), config.checkCluster(), config.Folders.check())
}

// Unknown returns the variables that look like settings and aren't, which are mostly misspelt ones.
func Unknown(environment []string) (names []string) {
	known := []string{"ALBUMEN_URL", "ALBUMEN_TOKEN", "ALBUMEN_CONFIG_DIR"}            // the client's
	fields, _ := env.GetFieldParamsWithOptions(&Config{}, env.Options{Prefix: Prefix}) // Load reports any error
	for _, field := range fields {
		known = append(known, field.Key, field.Key+"_FILE")
	}
	for name := range env.ToMap(environment) {
		if strings.HasPrefix(name, Prefix) && !strings.HasPrefix(name, Prefix+"TEST_") && !slices.Contains(known, name) {
			names = append(names, name)
		}
	}
	return names
}

func (c Config) check() error {
	var problems []error
	if _, _, err := net.SplitHostPort(c.Listen); err != nil {
		problems = append(problems, fmt.Errorf("ALBUMEN_LISTEN must look like 127.0.0.1:8080 or :8080, not %q", c.Listen))
	}
	if c.SignUp != "invite" && c.SignUp != "open" {
		problems = append(problems, fmt.Errorf("ALBUMEN_SIGNUP must be invite or open, not %q", c.SignUp))
	}
	if c.MetricsListen == c.Listen && !strings.HasSuffix(c.Listen, ":0") {
		problems = append(problems, errors.New("ALBUMEN_METRICS_LISTEN must differ from ALBUMEN_LISTEN: metrics aren't public"))
	}
	if c.Role != "all" && (c.MySQLDSN == "" || (c.Role != "api" && c.Role != "worker")) {
		problems = append(problems, fmt.Errorf("ALBUMEN_ROLE must be all, or in a cluster api or worker, not %q", c.Role))
	}
	if c.PublicURL != "" && Origin(c.PublicURL) != c.PublicURL {
		problems = append(problems,
			fmt.Errorf("ALBUMEN_PUBLIC_URL must look like https://photos.example.com, with no path, not %q", c.PublicURL))
	}
	if c.MapTileURL != "" && Origin(c.MapTileURL) == "" {
		problems = append(problems,
			fmt.Errorf("ALBUMEN_MAP_TILE_URL must look like https://tiles.example.com/{z}/{x}/{y}.png, not %q", c.MapTileURL))
	}
	for _, key := range c.SecretKeys {
		if len(key) < 32 {
			problems = append(problems,
				errors.New("each of ALBUMEN_SECRET_KEYS needs 32 or more characters; make one with `openssl rand -hex 32`"))
		}
	}
	if c.MySQLDSN != "" && len(c.SecretKeys) == 0 {
		problems = append(problems,
			errors.New("with MySQL, every instance needs the same ALBUMEN_SECRET_KEYS; make one with `openssl rand -hex 32`"))
	}
	return errors.Join(problems...)
}

// Proxies returns the trusted proxies' networks.
func (c Config) Proxies() []netip.Prefix {
	networks := make([]netip.Prefix, len(c.TrustedProxies))
	for i, network := range c.TrustedProxies {
		networks[i] = netip.Prefix(network)
	}
	return networks
}

// Origin returns the scheme and host of an http or https URL, or "" if it is none.
func Origin(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host
}
