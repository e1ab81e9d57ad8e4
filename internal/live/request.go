package live

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rollcast/rollcast/internal/document"
)

const (
	mostTries = 3
	// longestWait is the longest Retry-After that one request sits out. After a longer one it fails, and is not tried early.
	longestWait = 15 * time.Second
)

// statusError is an answer other than success. It concerns one request, where any other error ends the reading.
type statusError struct {
	code    int
	message string
	// retryAfter is how long the server has asked to be left alone.
	retryAfter time.Duration
}

// unreachable is a request that got no answer, for a cause that may pass.
type unreachable struct{ error }

func (u unreachable) Unwrap() error { return u.error }

// MayPass reports whether asking again could end an error, as when a server restarts or is busy.
func MayPass(err error) bool {
	if refusal, refused := errors.AsType[statusError](err); refused {
		return refusal.code >= http.StatusInternalServerError || refusal.code == http.StatusTooManyRequests || refusal.code == http.StatusGone
	}
	_, isUnreachable := errors.AsType[unreachable](err)
	return isUnreachable
}

// RetryAfter is how long the server has asked to be left alone, or 0.
func RetryAfter(err error) time.Duration {
	refusal, _ := errors.AsType[statusError](err)
	return refusal.retryAfter
}

func sleep(ctx context.Context, pause time.Duration) {
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	}
}

func (r statusError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the server answers %d %s: %s", r.code, http.StatusText(r.code), r.message), ": ")
}

func hasStatus(err error, code int) bool {
	r, ok := errors.AsType[statusError](err)
	return ok && r.code == code
}

type response struct {
	code   int
	header http.Header
	body   []byte
	// stream stands for the body of a watch.
	stream io.ReadCloser
	err    error
}

func (a response) refusal() statusError {
	var status struct{ Message string }
	_ = json.Unmarshal(a.body, &status)                                  // the code alone will do
	seconds, _ := strconv.ParseUint(a.header.Get("Retry-After"), 10, 16) // at once, if it does not say
	return statusError{code: a.code, message: status.Message, retryAfter: time.Duration(seconds) * time.Second}
}

// get decodes a JSON answer, and returns the server's time. It does not use rest.Request, which hides the Date
// header, reads a body of any size, and retries a busy server only if it sends Retry-After, for as long as that says.
func (c *Client) get(ctx context.Context, path string, query url.Values, into any) (time.Time, error) {
	address := c.server.JoinPath(path)
	address.RawQuery = query.Encode()
	for try := 1; ; try++ {
		a := c.sendWithTimeout(ctx, address, false)
		switch {
		case a.err != nil:
			return time.Time{}, c.explain(ctx, a.err)
		case a.code == http.StatusOK:
			at, _ := http.ParseTime(a.header.Get("Date")) // zero if a proxy has dropped it
			if json.Unmarshal(a.body, into) != nil {
				return at, fmt.Errorf("%s does not answer as a Kubernetes API server does; check the server of context %s", c.server.Redacted(), c.name)
			}
			return at, nil
		case a.code == http.StatusUnauthorized && try == 1: // a credential plugin is asked again after this
		case a.code == http.StatusUnauthorized:
			return time.Time{}, fmt.Errorf("cluster %s does not accept the credentials, which may have expired; log in again, and check with `kubectl auth whoami`", c.name)
		case a.code == http.StatusTooManyRequests && try < mostTries && a.refusal().retryAfter <= longestWait:
			sleep(ctx, a.refusal().retryAfter)
		default:
			return time.Time{}, a.refusal()
		}
	}
}

var errTimeout = errors.New("timeout")

// sendWithTimeout gives up after the timeout. It cannot rely on the context, which a credential plugin does not heed.
func (c *Client) sendWithTimeout(ctx context.Context, address *url.URL, streams bool) (a response) {
	ctx, cancel := context.WithCancelCause(ctx)
	waiting, stopWaiting := context.WithCancel(ctx)
	defer func() {
		stopWaiting()
		if a.stream == nil {
			cancel(nil)
		} else {
			a.stream = cancelOnClose{ReadCloser: a.stream, cancel: cancel}
		}
	}()
	connecting := make(chan struct{})
	startTimer := sync.OnceFunc(func() {
		if c.options.Timeout > 0 {
			timer := time.AfterFunc(c.options.Timeout, func() { cancel(errTimeout) })
			context.AfterFunc(waiting, func() { timer.Stop() })
		}
	})
	if !c.options.Attended {
		startTimer()
	}
	connect := sync.OnceFunc(func() { startTimer(); close(connecting) })
	answered := make(chan response, 1)
	go func() {
		answered <- c.send(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GetConn: func(string) { connect() }}), address, streams)
	}()
	select {
	case a := <-answered:
		if ctx.Err() == nil {
			return a
		}
	case <-ctx.Done():
	}
	select {
	case <-connecting:
		return response{err: context.Cause(ctx)}
	default:
		return response{err: fmt.Errorf("getting credentials: the plugin gave none within %s", c.options.Timeout)}
	}
}

type cancelOnClose struct {
	io.ReadCloser
	cancel context.CancelCauseFunc
}

func (c cancelOnClose) Close() error {
	defer c.cancel(nil)
	return c.ReadCloser.Close()
}

func (c *Client) send(ctx context.Context, address *url.URL, streams bool) response {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return response{err: err}
	}
	request.Header.Set("Accept", "application/json")
	got, err := c.http.Do(request)
	if err != nil {
		return response{err: err}
	}
	if streams && got.StatusCode == http.StatusOK {
		return response{code: got.StatusCode, stream: got.Body}
	}
	defer func() { _ = got.Body.Close() }() // only read from
	body, err := io.ReadAll(io.LimitReader(got.Body, document.MaxInputBytes))
	return response{code: got.StatusCode, header: got.Header, body: body, err: err}
}

// explain says what to do about a request that got no answer.
func (c *Client) explain(ctx context.Context, err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	server := fmt.Sprintf("cluster %s at %s", c.name, c.server.Redacted())
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch why, isLogin := strings.CutPrefix(err.Error(), "getting credentials: "); {
	case ctx.Err() != nil:
		return cmp.Or(context.Cause(ctx), ctx.Err())
	case isLogin:
		return fmt.Errorf("cannot get credentials for cluster %s; log in again: %s", c.name, why)
	case errors.Is(err, errTimeout):
		return unreachable{fmt.Errorf("%s did not answer within %s; check the network or VPN, or raise --request-timeout", server, c.options.Timeout)}
	case untrusted:
		return fmt.Errorf("%s has a certificate that the kubeconfig does not vouch for: %w", server, err)
	case strings.Contains(why, "remote error: tls"):
		return fmt.Errorf("%s does not accept the client certificate, which may have expired: %w", server, err)
	}
	return unreachable{fmt.Errorf("cannot reach %s: %w", server, err)}
}
