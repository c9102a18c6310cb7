package redistest

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// StartTLS is Start for a server that speaks only TLS, under a certificate that
// it has signed itself.
func StartTLS(t testing.TB, args ...string) *Server {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	public, private, err := ed25519.GenerateKey(rand.Reader)
	check(err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	template.Subject.CommonName = "redistest"
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(err)
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "redis.pem")
		check(os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return path
	}
	s := &Server{t: t, Certificate: write("CERTIFICATE", certificate)}
	s.args = append([]string{"--tls-cert-file", s.Certificate, "--tls-key-file", write("PRIVATE KEY", key), "--tls-auth-clients", "no"}, args...)
	s.start("")
	return s
}
