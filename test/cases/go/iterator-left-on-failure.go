// verdict: at-least-once
package main
import ("context";"iter";"log";"github.com/segmentio/kafka-go";"example.org/store")
func messages(ctx context.Context, reader *kafka.Reader) iter.Seq2[kafka.Message, error] {
	return func(yield func(kafka.Message, error) bool) {
		for {
			m, err := reader.FetchMessage(ctx)
			if !yield(m, err) {
				return
			}
			reader.CommitMessages(ctx, m)
		}
	}
}
func run(ctx context.Context) error {
	reader := kafka.NewReader(kafka.ReaderConfig{GroupID: "g", Topic: "orders"})
	for r, err := range messages(ctx, reader) {
		if err != nil {
			return err
		}
		if err := store.Save(ctx, r.Value); err != nil {
			return err
}
		
	}
	return nil
}
func main() { log.Fatal(run(context.Background())) }
