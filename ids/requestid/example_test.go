package requestid_test

import (
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/idlint/idlint/ids/idstest"
	"github.com/idlint/idlint/ids/requestid"
)

func Example() {
	source, err := requestid.NewSource(idstest.NewGenerator(1), "us1")
	if err != nil {
		log.Fatal(err)
	}
	logger := slog.New(requestid.NewLogHandler(slog.NewTextHandler(os.Stdout, &slog.HandlerOptions{ReplaceAttr: dropTime})))
	handler := source.Middleware(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		logger.InfoContext(r.Context(), "handled")
	}))

	request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	request.Header.Set(requestid.Header, "not a request ID")
	handler.ServeHTTP(response, request)
	fmt.Println(response.Header().Get(requestid.Header))
	// Output:
	// level=INFO msg=handled requestId=req_us1-01941f297c00-8b73a48ed247dbe5
	// req_us1-01941f297c00-8b73a48ed247dbe5
}

func dropTime(_ []string, attr slog.Attr) slog.Attr {
	if attr.Key == slog.TimeKey {
		return slog.Attr{}
	}
	return attr
}
