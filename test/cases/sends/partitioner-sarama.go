// expect: key-ignored-by-partitioner@warning
// fixed
package doors

import "github.com/IBM/sarama"

func Opened(brokers []string, door string) error {
	config := sarama.NewConfig()
	config.Producer.Return.Successes = true
	config.Producer.Partitioner = sarama.NewRandomPartitioner
	producer, err := sarama.NewSyncProducer(brokers, config)
	if err != nil {
		return err
	}
	defer producer.Close()
	_, _, err = producer.SendMessage(&sarama.ProducerMessage{Topic: "doors", Key: sarama.StringEncoder(door)})
	return err
}
