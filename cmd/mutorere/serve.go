package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"github.com/mutorere/mutorere/cmd/internal/heap"
	"github.com/mutorere/mutorere/hub"
	"github.com/mutorere/mutorere/web"
)

// Together these keep an exit within 10 s of SIGTERM and --drain-delay.
const (
	socketsWithin = 3 * time.Second
	writesWithin  = 4 * time.Second
)

// serveHeadroom is the least that a node may allocate between two collections.
const serveHeadroom = 32 << 20

func (c *serveCommand) Run(ctx context.Context) error {
	hubConfig, err := c.hubConfig()
	if err != nil {
		return err
	}
	webConfig, err := c.webConfig()
	if err != nil {
		return err
	}
	// Ports first, so that a mistake there leaves the store untouched.
	listener, err := listen(c.Addr, "--addr")
	if err != nil {
		return err
	}
	var adminListener net.Listener
	if c.AdminAddr != "" {
		adminListener, err = listen(c.AdminAddr, "--admin-addr")
		if err != nil {
			return err
		}
	}
	heap.Pace(serveHeadroom)
	log, metrics := c.logger(), newRegistry()
	hubConfig.Log, hubConfig.Metrics, webConfig.Log, webConfig.Metrics = log, metrics, log, metrics
	service, err := hub.Open(ctx, hubConfig)
	if err != nil {
		return err
	}
	fitDescriptors(&webConfig, descriptorLimit(), log)
	edge := web.New(service, webConfig)

	failed := make(chan error, 2)
	public := edge.HTTP()
	go func() { failed <- public.Serve(edge.Listener(listener)) }()
	if adminListener != nil {
		admin := newAdminServer(edge.Admin(metrics), log)
		defer admin.Close()
		go func() { failed <- admin.Serve(adminListener) }()
		log.Info("admin listening", "addr", adminListener.Addr().String())
	}
	store := slog.String("store", "redis")
	if c.Redis == "" {
		store = slog.String("store", hubConfig.Data)
	}
	log.Info("listening", "addr", listener.Addr().String(), "version", version(), store)
	var interfaces []net.Addr
	if c.PublicURL == "" {
		interfaces, _ = net.InterfaceAddrs() // the banner can do without them
	}
	fmt.Print(banner(listener.Addr().(*net.TCPAddr), interfaces))

	select {
	case err = <-failed:
	case <-ctx.Done():
		log.Info("shutting down")
		edge.Retire()
		time.Sleep(c.DrainDelay)
	}
	return errors.Join(err, shutDown(public, edge, service))
}

func shutDown(public *http.Server, edge *web.Server, service *hub.Service) error {
	ctx, cancel := context.WithTimeout(context.Background(), socketsWithin)
	defer cancel()
	var closing sync.WaitGroup
	closing.Go(func() { _ = public.Shutdown(ctx) }) // a slow request ends with the process
	closing.Go(func() { edge.Drain(ctx) })
	closing.Wait()

	ctx, cancel = context.WithTimeout(context.Background(), writesWithin)
	defer cancel()
	return service.Close(ctx)
}

func listen(addr, flag string) (net.Listener, error) {
	// Sockets have their own heartbeat, and idle HTTP connections a timeout.
	listener, err := (&net.ListenConfig{KeepAlive: -1}).Listen(context.Background(), "tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; give %s a free HOST:PORT, or stop what is using this one", err, flag)
	}
	return listener, nil
}

func newAdminServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

func newRegistry() *prometheus.Registry {
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "mutorere_build_info", Help: "Always 1; the label is the running version.",
		ConstLabels: prometheus.Labels{"version": version()},
	})
	build.Set(1)
	registry := prometheus.NewRegistry()
	registry.MustRegister(build, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return registry
}
