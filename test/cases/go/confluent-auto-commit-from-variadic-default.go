// verdict: no-guarantee
// expect: auto-offset-store

package main

import (
	"context"

	"github.com/confluentinc/confluent-kafka-go/v2/kafka"
	"github.com/spf13/viper"
)

type Store interface {
	Save(ctx context.Context, value []byte) error
}

var store Store

type Config struct {
	AutoCommit bool `mapstructure:"AUTO_COMMIT"`
}

var config *Config

func consume(autoCommit ...bool) {
	commits := config.AutoCommit
	if len(autoCommit) > 0 {
		commits = autoCommit[0]
	}
	c, _ := kafka.NewConsumer(&kafka.ConfigMap{"group.id": "ledger", "auto.offset.reset": "earliest", "enable.auto.commit": commits})
	c.Subscribe("payments", nil)
	for {
		m, err := c.ReadMessage(-1)
		if err != nil {
			continue
		}
		if err := store.Save(context.Background(), m.Value); err != nil {
			panic(err)
		}
	}
}

func main() {
	viper.SetDefault("AUTO_COMMIT", true)
	viper.Unmarshal(&config)
	consume()
}
