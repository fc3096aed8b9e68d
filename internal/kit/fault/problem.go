package fault

import (
	"encoding/json"
	"math"
	"net/http"
)

// ProblemType is the media type of every error response.
const ProblemType = "application/problem+json"

// Problem is the body of an error response.
type Problem struct {
	Status int    `json:"status"`
	Title  string `json:"title"`
	Code   string `json:"code" doc:"Stable, for programs"`
	Detail string `json:"detail" doc:"What went wrong and what to do, for people"`

	RetryAfterSeconds int `json:"retryAfterSeconds,omitempty" doc:"How long to wait before trying again, if that is known"`
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus is the response's HTTP status.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType is the response's media type, whatever was negotiated.
func (p *Problem) ContentType(string) string { return ProblemType }

// Write sends the problem from a plain handler.
func (p *Problem) Write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", ProblemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // the client may be gone
}

// ProblemOf describes err to a client. An unknown error's text stays hidden.
func ProblemOf(err error) *Problem {
	known := From(err)
	if known == nil {
		known = New(http.StatusInternalServerError, "internal", "The server hit an error, which is in its log. Try again.")
	}
	status := int(known.Kind)
	return &Problem{
		Status: status, Title: http.StatusText(status), Code: known.Code, Detail: known.Detail,
		RetryAfterSeconds: int(math.Ceil(known.Wait.Seconds())),
	}
}
