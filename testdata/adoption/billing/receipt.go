package billing

import (
	"fmt"
	"net/http"

	"github.com/oklog/ulid/v2"
)

func Receipt(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, ulid.Make().String()) }
