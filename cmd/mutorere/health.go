package main

import (
	"fmt"
	"net/http"
	"time"
)

// healthCommand serves as a container's health check, where there is no curl.
type healthCommand struct {
	URL string `default:"http://127.0.0.1:8080/readyz" help:"The probe to ask."`
}

func (c *healthCommand) Run() error {
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{}} // never through a proxy
	answer, err := client.Get(c.URL)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", c.URL, answer.Status)
	}
	return nil
}
