// expect: producer-not-drained@warning
// fixed
package meters

import "github.com/IBM/sarama"

type Meters struct{ producer sarama.AsyncProducer }

func New(brokers []string) (*Meters, error) {
	producer, err := sarama.NewAsyncProducer(brokers, sarama.NewConfig())
	if err != nil {
		return nil, err
	}
	return &Meters{producer: producer}, nil
}

func (m *Meters) Publish(reading []byte) {
	m.producer.Input() <- &sarama.ProducerMessage{Topic: "readings", Value: sarama.ByteEncoder(reading)}
}

func (m *Meters) Close() error { return m.producer.Close() }
