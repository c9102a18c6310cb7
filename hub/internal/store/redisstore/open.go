// Package redisstore is the store on Redis: one server, Sentinel or Cluster.
package redisstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"
)

const (
	dialTimeout = time.Second
	openTimeout = 5 * time.Second
)

var (
	validPrefix = regexp.MustCompile(`^[A-Za-z0-9_.:-]{1,64}$`)
	// The library's log is global, and only repeats errors that it also returns.
	silence = sync.OnceFunc(logging.Disable)
)

// Config says which Redis to use.
type Config struct {
	URL     string
	Cluster bool
	Prefix  string
	Log     *slog.Logger
}

// Store is a store.Store on Redis.
type Store struct {
	client redis.UniversalClient
	// prefix is a hash tag, so that a script may touch any key on Cluster too.
	prefix string
}

// Open connects to Redis. Its errors never hold the URL's credentials.
func Open(ctx context.Context, c Config) (*Store, error) {
	silence()
	if !validPrefix.MatchString(c.Prefix) {
		return nil, fmt.Errorf("the Redis prefix %q is not 1 to 64 letters, digits or _.:- characters; change --redis-prefix", c.Prefix)
	}
	u, err := url.Parse(c.URL)
	// A password with a bare / ? or # ends up in the host, path, query or fragment.
	if err != nil || (u.Scheme != "redis" && u.Scheme != "rediss") || strings.Contains(u.Path+u.Fragment, "@") ||
		(u.User == nil && strings.Contains(u.RawQuery, "@") && !u.Query().Has("password")) {
		return nil, errors.New("the Redis URL is malformed; give --redis as redis://[:password@]host:port or rediss://…, with the password percent-encoded")
	}
	client, err := newClient(c, u.Query().Has("master_name"))
	if err != nil {
		return nil, fmt.Errorf("the Redis URL is not usable: %w; correct --redis", err)
	}
	s := &Store{client: client, prefix: "{" + c.Prefix + "}:"}
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	if _, err := s.Load(ctx, []string{"probe"}); err != nil {
		_ = client.Close()
		return nil, fmt.Errorf("cannot use Redis at %s: %w; %s", u.Host, errors.Unwrap(err), cure(err))
	}
	s.warnOfEviction(ctx, c.Log)
	return s, nil
}

func cure(err error) string {
	switch message := err.Error(); {
	case strings.Contains(message, "NOAUTH"), strings.Contains(message, "WRONGPASS"):
		return "check the password in --redis"
	case strings.Contains(message, "MOVED"):
		return "it is a Cluster, so add --redis-cluster"
	case strings.Contains(message, "cluster support disabled"):
		return "it is not a Cluster, so drop --redis-cluster"
	case strings.Contains(message, "certificate"):
		return "name its certificate authority's file in SSL_CERT_FILE"
	}
	return "start it, correct --redis, or leave --redis out to use the embedded store"
}

// newClient turns the library's own retries down, because the caller's loop
// knows better when to try again, and its handshake extras off, because
// Redis 7.0 answers them with errors.
func newClient(c Config, sentinel bool) (redis.UniversalClient, error) {
	quiet := &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	switch {
	case c.Cluster && sentinel:
		return nil, errors.New("master_name names Sentinels, which do not go with --redis-cluster")
	case c.Cluster:
		o, err := redis.ParseClusterURL(c.URL)
		if err != nil {
			return nil, err
		}
		o.ContextTimeoutEnabled, o.DisableIdentity, o.MaintNotificationsConfig = true, true, quiet
		o.DialTimeout, o.DialerRetries, o.Protocol = dialTimeout, 1, 2
		return redis.NewClusterClient(o), nil
	case sentinel:
		o, err := redis.ParseFailoverURL(c.URL)
		if err != nil {
			return nil, err
		}
		o.ContextTimeoutEnabled, o.DisableIdentity = true, true
		o.DialTimeout, o.DialerRetries, o.Protocol, o.MaxRetries = dialTimeout, 1, 2, 1
		return redis.NewFailoverClient(o), nil
	}
	o, err := redis.ParseURL(c.URL)
	if err != nil {
		return nil, err
	}
	o.ContextTimeoutEnabled, o.DisableIdentity, o.MaintNotificationsConfig = true, true, quiet
	o.DialTimeout, o.DialerRetries, o.Protocol, o.MaxRetries = dialTimeout, 1, 2, 1
	return redis.NewClient(o), nil
}

// warnOfEviction asks INFO, since hosted services often forbid CONFIG.
func (s *Store) warnOfEviction(ctx context.Context, log *slog.Logger) {
	info := s.client.InfoMap(ctx, "memory")
	if policy := info.Item("Memory", "maxmemory_policy"); policy != "" && policy != "noeviction" {
		log.Warn("Redis eviction is on and can delete matches; set maxmemory-policy to noeviction", "policy", policy)
	}
}

// Close implements store.Store.
func (s *Store) Close() error { return s.client.Close() }
