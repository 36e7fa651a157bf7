// Package metrics holds what a server reports to Prometheus.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Metrics are one server's.
type Metrics struct {
	registry *prometheus.Registry

	Sockets      *prometheus.GaugeVec
	Rooms        *prometheus.GaugeVec
	Moves        prometheus.Counter
	AckSeconds   prometheus.Histogram
	StoreSeconds prometheus.Histogram
	Conflicts    *prometheus.CounterVec
	StoreErrors  prometheus.Counter
	Refusals     *prometheus.CounterVec
	DealPool     *prometheus.GaugeVec
}

// New returns metrics with a registry of their own.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	f := promauto.With(prometheus.WrapRegistererWithPrefix("fortyrace_", registry))
	latency := prometheus.ExponentialBuckets(0.00025, 2, 14)
	return &Metrics{
		registry:     registry,
		Sockets:      f.NewGaugeVec(prometheus.GaugeOpts{Name: "sockets", Help: "Open sockets."}, []string{"role"}),
		Rooms:        f.NewGaugeVec(prometheus.GaugeOpts{Name: "rooms", Help: "Rooms in memory."}, []string{"phase"}),
		Moves:        f.NewCounter(prometheus.CounterOpts{Name: "moves_total", Help: "Move messages acknowledged."}),
		AckSeconds:   f.NewHistogram(prometheus.HistogramOpts{Name: "ack_seconds", Help: "From a move's arrival to its ack.", Buckets: latency}),
		StoreSeconds: f.NewHistogram(prometheus.HistogramOpts{Name: "store_seconds", Help: "One batch of appends.", Buckets: latency}),
		Conflicts:    f.NewCounterVec(prometheus.CounterOpts{Name: "conflicts_total", Help: "Appends that found the log changed."}, []string{"outcome"}),
		StoreErrors:  f.NewCounter(prometheus.CounterOpts{Name: "store_errors_total", Help: "Appends that failed."}),
		Refusals:     f.NewCounterVec(prometheus.CounterOpts{Name: "refusals_total", Help: "Requests and messages refused."}, []string{"code"}),
		DealPool:     f.NewGaugeVec(prometheus.GaugeOpts{Name: "deal_pool", Help: "Proven deals at hand."}, []string{"variant"}),
	}
}

// Handler serves the metrics to a scraper.
func (m *Metrics) Handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}
