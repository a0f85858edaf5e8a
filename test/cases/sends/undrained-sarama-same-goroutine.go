// expect: producer-not-drained@warning
package meters

import (
	"log"

	"github.com/IBM/sarama"
)

func Run(brokers []string, readings <-chan []byte) error {
	producer, err := sarama.NewAsyncProducer(brokers, sarama.NewConfig())
	if err != nil {
		return err
	}
	defer producer.Close()
	for {
		select {
		case reading := <-readings:
			producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(reading)} // <- producer-not-drained
		case failure := <-producer.Errors():
			log.Print(failure)
		}
	}
}

func Upload(brokers []string, readings [][]byte) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	producer, err := sarama.NewAsyncProducer(brokers, config)
	if err != nil {
		return err
	}
	defer producer.Close()
	for _, reading := range readings {
		producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(reading)} // <- producer-not-drained
	}
	for range readings {
		select {
		case <-producer.Successes():
		case failure := <-producer.Errors():
			return failure
		}
	}
	return nil
}
