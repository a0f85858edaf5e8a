// verdict: no-guarantee
package main

import (
	"context"
	"encoding/json"
	"log"

	"example.com/depot/store"
	"example.com/depot/tracker"
	"github.com/segmentio/kafka-go"
)

func track(value []byte) {
	if err := tracker.Send(value); err != nil { // <- failure-skips-record
		log.Println(err)
	}
}

func parse(value []byte) (store.Parcel, error) {
	var parcel store.Parcel
	track(value)
	err := json.Unmarshal(value, &parcel)
	if err != nil {
		return parcel, err
	}
	return parcel, nil
}

func main() {
	ctx := context.Background()
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "depot", Topic: "parcels"})
	for {
		message, err := reader.FetchMessage(ctx)
		if err != nil {
			return
		}
		parcel, err := parse(message.Value)
		if err != nil {
			log.Println(err)
		} else if err := store.Save(parcel); err != nil {
			return
		}
		reader.CommitMessages(ctx, message)
	}
}
