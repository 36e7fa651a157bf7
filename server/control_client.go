package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/bolt"
	"fortyrace/server/protocol"
)

const (
	// holderWait is how long a command waits for a server that is starting or stopping, and holderPoll how often it looks.
	holderWait = 5 * time.Second
	holderPoll = 100 * time.Millisecond
)

var errNoControl = errors.New("no server answers for it here")

// command is an operator's verb, in the two ways that it can be done. Both give a line for the operator.
type command struct {
	// onStore does it on a store that this process has opened.
	onStore func(store.Store) (string, error)
	// verb, request and output are for asking the server that holds an embedded store.
	verb    string
	request any
	output  io.Writer
}

// run takes a Config with its defaults.
func (cmd command) run(ctx context.Context, config Config) (string, error) {
	for deadline := time.Now().Add(holderWait); ; {
		st, err := openExistingStore(ctx, config)
		if err == nil {
			message, err := cmd.onStore(st)
			return message, errors.Join(err, st.Close())
		} else if !errors.Is(err, bolt.ErrInUse) {
			return "", err
		}
		dir, _ := config.dataDir() // The store was found there.
		message, err := cmd.ask(ctx, config, dir)
		if !errors.Is(err, errNoControl) {
			return message, err
		}
		if time.Now().After(deadline) {
			return "", fmt.Errorf("the store in %s is in use, and %w: wait for an upgrade, import or export to end, or run this in the server's own container", dir, err)
		}
		select {
		case <-time.After(holderPoll):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}

// ask returns errNoControl only if the server has not been told to do anything.
func (cmd command) ask(ctx context.Context, config Config, dir string) (string, error) {
	var at controlAddress
	content, err := os.ReadFile(filepath.Join(dir, controlFile))
	if err != nil || json.Unmarshal(content, &at) != nil {
		return "", errNoControl
	}
	body, err := json.Marshal(cmd.request)
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, fmt.Sprintf("http://127.0.0.1:%d/%s", at.Port, cmd.verb), bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+at.Token)
	// A bare transport follows no redirect and uses no proxy, so the token goes nowhere else.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		return "", errNoControl
	} else if err != nil {
		return "", fmt.Errorf("the server did not answer: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", errNoControl
	}
	reply, err := readControlReply(response, cmd.output)
	if err != nil {
		return "", fmt.Errorf("the server's answer broke off: %w", err)
	}
	for _, warning := range reply.Warnings {
		config.Logger.Warn(warning)
	}
	switch {
	case reply.Code != "":
		return "", protocol.Error{Code: reply.Code, Message: reply.Error}
	case reply.Error != "":
		return "", errors.New(reply.Error)
	}
	return reply.Message, nil
}

func readControlReply(response *http.Response, output io.Writer) (reply controlReply, err error) {
	parts, err := (&http.Request{Header: response.Header, Body: response.Body}).MultipartReader()
	if err != nil {
		return reply, err
	}
	part, err := parts.NextPart()
	if err != nil {
		return reply, err
	}
	if _, err := io.Copy(output, part); err != nil {
		return reply, err
	}
	if part, err = parts.NextPart(); err != nil {
		return reply, err
	}
	err = json.NewDecoder(part).Decode(&reply)
	return reply, err
}
