// verdict: no-guarantee
// expect: failure-skips-record
package main

import (
	"context"
	"log"

	mqtt "github.com/eclipse/paho.mqtt.golang"
	"github.com/segmentio/kafka-go"
)

func forward(client mqtt.Client, value []byte) error {
	token := client.Publish("orders", 1, false, value)
	token.Wait()
	return token.Error()
}

func main() {
	ctx := context.Background()
	client := mqtt.NewClient(mqtt.NewClientOptions())
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for {
		m, err := reader.FetchMessage(ctx)
		if err != nil {
			log.Fatal(err)
		}
		if err := forward(client, m.Value); err != nil {
			log.Print(err)
		}
		reader.CommitMessages(ctx, m)
	}
}
