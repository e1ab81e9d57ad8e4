//go:build js && wasm

// Command wasm is the engine in the page's worker. It defines rollcast(operation, requestJSON), which returns JSON.
package main

import (
	"context"
	"encoding/json"
	"syscall/js"

	"github.com/rollcast/rollcast/web/engine"
)

func main() {
	js.Global().Set("rollcast", js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply, err := call(args[0].String(), args[1].String())
		if err != nil {
			return js.Global().Get("Error").New(err.Error())
		}
		return string(reply)
	}))
	select {}
}

func call(operation, requestJSON string) ([]byte, error) {
	var request engine.Request
	if err := json.Unmarshal([]byte(requestJSON), &request); err != nil {
		return nil, err
	}
	switch operation {
	case "share":
		return json.Marshal(engine.Share(request))
	case "fix":
		return json.Marshal(engine.Fix(context.Background(), request))
	case "tune":
		return json.Marshal(engine.Tune(context.Background(), request))
	}
	return json.Marshal(engine.Answer(context.Background(), request))
}
