package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/idlint/idlint/examples/orders/internal/shop"
	"github.com/idlint/idlint/ids/requestid"
	"github.com/idlint/idlint/ids/slug"
)

const maxBodyBytes = 16 << 10

// A problem quotes the request ID, which support staff can find in the log.
type problem struct {
	Message   string       `json:"message"`
	RequestID requestid.ID `json:"requestId,omitzero"`
}

// handle answers with the error of next, if it returns one.
func (s *server) handle(next func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := next(w, r)
		if err == nil {
			return
		}
		status, message := statusOf(err), err.Error()
		if status == http.StatusInternalServerError {
			s.logger.ErrorContext(r.Context(), "request failed", "error", err)
			message = http.StatusText(status)
		}
		s.writeJSON(w, r, status, map[string]problem{"error": {message, requestid.FromContext(r.Context())}})
	})
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, shop.ErrInvalid):
		return http.StatusBadRequest
	case errors.Is(err, shop.ErrUnauthorized):
		return http.StatusUnauthorized
	case errors.Is(err, shop.ErrNotFound):
		return http.StatusNotFound
	case errors.Is(err, shop.ErrConflict), errors.Is(err, slug.ErrUnavailable):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}

func readJSON(w http.ResponseWriter, r *http.Request, into any) error {
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("%w: %w", shop.ErrInvalid, err)
	}
	return nil
}

func (s *server) writeJSON(w http.ResponseWriter, r *http.Request, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(body); err != nil {
		s.logger.WarnContext(r.Context(), "cannot write the response", "error", err)
	}
}
