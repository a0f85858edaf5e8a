// forbid: producer-not-drained
package meters

import (
	"log"

	"github.com/IBM/sarama"
)

func InOneSelect(brokers []string, next func() []byte) {
	producer, _ := sarama.NewAsyncProducer(brokers, sarama.NewConfig())
	defer producer.Close()
	for {
		select {
		case producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(next())}:
		case failure := <-producer.Errors():
			log.Print(failure)
		}
	}
}

func OneAtATime(brokers []string, readings [][]byte) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	producer, _ := sarama.NewAsyncProducer(brokers, config)
	defer producer.Close()
	for _, reading := range readings {
		producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(reading)}
		select {
		case <-producer.Successes():
		case failure := <-producer.Errors():
			return failure
		}
	}
	return nil
}

func WithoutReports(brokers []string, readings [][]byte) {
	config := sarama.NewConfig()
	config.Producer.Return.Errors = false
	producer, _ := sarama.NewAsyncProducer(brokers, config)
	defer producer.Close()
	for _, reading := range readings {
		producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(reading)}
	}
}

func Drained(brokers []string, readings [][]byte) {
	producer, _ := sarama.NewAsyncProducer(brokers, sarama.NewConfig())
	defer producer.Close()
	go drain(producer.Errors())
	for _, reading := range readings {
		producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(reading)}
	}
}

func drain(failures <-chan *sarama.ProducerError) {
	for failure := range failures {
		log.Print(failure)
	}
}
