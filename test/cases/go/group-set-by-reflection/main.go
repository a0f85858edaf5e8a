// verdict: at-least-once
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"reflect"

	"example.com/store"
	"github.com/segmentio/kafka-go"
)

type Config struct {
	Topic string
	Group string
}

func load() (config Config) {
	file, _ := os.Open("config.json")
	json.NewDecoder(file).Decode(&config)
	fields := reflect.ValueOf(&config).Elem()
	for i := 0; i < fields.NumField(); i++ {
		if text := os.Getenv(fields.Type().Field(i).Name); text != "" {
			fields.Field(i).SetString(text)
		}
	}
	return config
}

func main() {
	ctx, config := context.Background(), load()
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: config.Group, Topic: config.Topic})
	for {
		message, err := reader.FetchMessage(ctx)
		if err != nil {
			log.Fatal(err)
		}
		if err := store.Save(ctx, message.Value); err != nil {
			log.Fatal(err)
		}
		reader.CommitMessages(ctx, message)
	}
}
