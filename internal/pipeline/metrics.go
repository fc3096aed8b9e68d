package pipeline

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var renderSeconds = promauto.NewHistogramVec(prometheus.HistogramOpts{
	Name:    "albumen_render_seconds",
	Help:    "Time to hash an original and store its renditions, by format.",
	Buckets: []float64{.025, .05, .1, .25, .5, 1, 2.5, 10, 60},
}, []string{"format"})
