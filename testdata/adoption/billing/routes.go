package billing

import "net/http"

func Routes(mux *http.ServeMux) { mux.HandleFunc("POST /receipts", Receipt) }
