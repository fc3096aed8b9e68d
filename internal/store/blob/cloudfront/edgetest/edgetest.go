// Package edgetest checks signed URLs by CloudFront's documented rules, for tests. It shares no code with the signer.
package edgetest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"net/http"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// KeyID names the one key that Guard trusts.
const KeyID = "KTESTKEY"

var key = sync.OnceValue(func() *rsa.PrivateKey {
	generated, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return generated
})

// PrivateKey is that key in PEM form.
func PrivateKey() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key())})
}

// Guard passes on the requests that their custom policy allows, without the signature's parameters.
func Guard(origin http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		r.URL.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(r.URL.RawQuery, "&"), func(pair string) bool {
			name, _, _ := strings.Cut(pair, "=")
			return name == "Policy" || name == "Signature" || name == "Key-Pair-Id"
		}), "&")
		policy := decode(query.Get("Policy"))
		hash := sha1.Sum(policy)
		forged := rsa.VerifyPKCS1v15(&key().PublicKey, crypto.SHA1, hash[:], decode(query.Get("Signature"))) != nil
		if query.Get("Key-Pair-Id") != KeyID || forged || !allows(policy, r) {
			http.Error(w, "Access denied", http.StatusForbidden)
			return
		}
		origin.ServeHTTP(w, r)
	})
}

func decode(text string) []byte {
	decoded, _ := base64.StdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "=", "~", "/").Replace(text))
	return decoded
}

func allows(text []byte, r *http.Request) bool {
	var policy struct {
		Statement []struct {
			Resource  string
			Condition struct {
				DateLessThan map[string]int64
				IPAddress    map[string]netip.Prefix `json:"IpAddress"`
			}
		}
	}
	if json.Unmarshal(text, &policy) != nil || len(policy.Statement) != 1 {
		return false
	}
	statement := policy.Statement[0]
	client, _ := netip.ParseAddrPort(r.RemoteAddr)
	if network, bound := statement.Condition.IPAddress["AWS:SourceIp"]; bound && !network.Contains(client.Addr()) {
		return false
	}
	asked := "http://"
	if r.TLS != nil {
		asked = "https://"
	}
	asked += r.Host + path.Clean(r.URL.EscapedPath())
	if r.URL.RawQuery != "" {
		asked += "?" + r.URL.RawQuery
	}
	// The widest reading of the wildcards: they match in the query too.
	pattern := strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(statement.Resource))
	return time.Now().Unix() < statement.Condition.DateLessThan["AWS:EpochTime"] && regexp.MustCompile("^"+pattern+"$").MatchString(asked)
}
