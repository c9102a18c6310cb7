package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/mutorere/mutorere/hub"
)

// storeFlags names a store, for each command that opens one.
type storeFlags struct {
	Data         string `group:"Store" env:"MUTORERE_DATA" placeholder:"FOLDER" help:"The embedded store's folder (default: mutorere in your data directory)."`
	Redis        string `group:"Store" env:"MUTORERE_REDIS" placeholder:"URL" help:"Use Redis instead. With ?master_name= the URL names Sentinels."`
	RedisCluster bool   `group:"Store" env:"MUTORERE_REDIS_CLUSTER" help:"The Redis is a Cluster."`
	RedisPrefix  string `group:"Store" env:"MUTORERE_REDIS_PREFIX" default:"mutorere" help:"Nodes with one Redis and one prefix are one service."`
}

// storeConfig returns a configuration in which only the store is set.
func (f *storeFlags) storeConfig() (hub.Config, error) {
	config := hub.Config{Redis: f.Redis, RedisCluster: f.RedisCluster, RedisPrefix: f.RedisPrefix, Data: f.Data}
	if f.RedisCluster && f.Redis == "" {
		return config, errors.New("--redis-cluster needs --redis")
	}
	if f.Redis != "" || f.Data != "" {
		return config, nil
	}
	dir, err := userDataDir()
	if err != nil {
		return config, fmt.Errorf("cannot find your data directory: %w; name a folder with --data", err)
	}
	config.Data = filepath.Join(dir, "mutorere")
	return config, nil
}

func userDataDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir() // these systems keep data and settings together
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
