package live

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

// errListAgain is an error of which a reflector knows nothing, so that it returns.
var errListAgain = errors.New("the watch could not be started")

// watch starts one. The timeout is for the server's first answer.
func (c *Client) watch(ctx context.Context, q query, options metav1.ListOptions) (watch.Interface, error) {
	options.Watch = true
	options.FieldSelector = q.selector
	values, err := metav1.ParameterCodec.EncodeParameters(&options, metav1.SchemeGroupVersion)
	if err != nil {
		return nil, err
	}
	address := c.server.JoinPath(q.path(q.namespace))
	address.RawQuery = values.Encode()
	a := c.sendWithTimeout(ctx, address, true)
	switch {
	case a.err != nil:
		return nil, c.explain(ctx, a.err)
	case a.code != http.StatusOK:
		return nil, a.refusal()
	}
	events := &eventStream{kind: q.kind, body: a.stream, decoder: json.NewDecoder(a.stream)}
	return watch.NewStreamWatcher(events, events), nil
}

// eventStream is a watch.Decoder, and its watch.Reporter.
type eventStream struct {
	kind    kind
	body    io.Closer
	decoder *json.Decoder
}

func (s *eventStream) Decode() (watch.EventType, runtime.Object, error) {
	var event struct {
		Type   watch.EventType
		Object object
	}
	if err := s.decoder.Decode(&event); err != nil {
		return "", nil, err
	}
	if event.Type == watch.Error { // such as a version that has expired; the kind is listed again
		return watch.Error, s.AsObject(errListAgain), nil
	}
	encoded, err := event.Object.encode(s.kind)
	return event.Type, encoded, err
}

func (s *eventStream) Close() { _ = s.body.Close() } // only read from

func (*eventStream) AsObject(err error) runtime.Object {
	return &metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
}
