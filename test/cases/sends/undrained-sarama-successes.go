// expect: producer-not-drained@warning
// fixed
package meters

import (
	"log"

	"github.com/IBM/sarama"
)

func Run(brokers []string, readings <-chan []byte) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	producer, err := sarama.NewAsyncProducer(brokers, config)
	if err != nil {
		return err
	}
	defer producer.Close()
	go func() {
		for failure := range producer.Errors() {
			log.Print(failure)
		}
	}()
	for reading := range readings {
		producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(reading)}
	}
	return nil
}
