// The code that the benchmark generates.

const repeat = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join('\n');

/** Keystrokes go into the string that holds this. */
export const typingPlace = 'typed here';

const linesPerHandler = 16;
const handlersIn = (lines: number) => Math.max(1, Math.round((lines - 30) / linesPerHandler));

/** One loop that calls `reached` handlers of its file. It loses records, so that there is a hover and a quick-fix. */
export const csharpConsumer = (
  name: string,
  lines: number,
  reached = handlersIn(lines),
): string => `using Confluent.Kafka;

namespace Shop;

public class ${name}(ILedger ledger, ILogger logger)
{
    public async Task Run${name}(CancellationToken token)
    {
        var config = new ConsumerConfig { GroupId = "${name}", AutoOffsetReset = AutoOffsetReset.Earliest, EnableAutoOffsetStore = false };
        using var consumer = new ConsumerBuilder<string, string>(config).Build();
        consumer.Subscribe("orders");
        while (!token.IsCancellationRequested)
        {
            var record = consumer.Consume(token);
            logger.LogDebug("${typingPlace}");
            switch (record.Message.Key)
            {
${repeat(reached, (n) => `                case "event${n}": await Handle${n}(record.Message.Value); break;`)}
            }
            _ = ledger.AuditAsync(record.Message.Value);
            consumer.StoreOffset(record);
        }
        consumer.Close();
    }
${repeat(
  handlersIn(lines),
  (n) => `
    private async Task Handle${n}(string payload)
    {
        var order = JsonSerializer.Deserialize<Order>(payload);
        var total = order.Price * order.Quantity + ${n};
        if (total > 1000)
        {
            logger.LogInformation("Large order {Id} of {Total}", order.Id, total);
            await ledger.ReviewAsync(order.Id, total);
        }
        else
        {
            await ledger.PostAsync(order.Id, total);
        }
    }`,
)}
}
`;

export const javaConsumer = (name: string, lines: number, reached = handlersIn(lines)): string => `package shop;

import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;

public class ${name} {
    private Ledger ledger;
    private Logger logger;
    private ObjectMapper mapper;

    public void run${name}() throws Exception {
        Properties props = new Properties();
        props.put("group.id", "${name}");
        props.put("enable.auto.commit", "false");
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(props)) {
            consumer.subscribe(List.of("orders"));
            while (true) {
                ConsumerRecords<String, String> records = consumer.poll(Duration.ofSeconds(1));
                consumer.commitSync();
                for (ConsumerRecord<String, String> record : records) {
                    logger.debug("${typingPlace}");
                    switch (record.key()) {
${repeat(reached, (n) => `                        case "event${n}" -> handle${n}(record.value());`)}
                    }
                }
            }
        }
    }
${repeat(
  handlersIn(lines),
  (n) => `
    private void handle${n}(String payload) throws Exception {
        Order order = mapper.readValue(payload, Order.class);
        long price = order.price();
        long quantity = order.quantity();
        long total = price * quantity + ${n};

        if (total > 1000) {
            logger.info("Large order {} of {}", order.id(), total);
            ledger.review(order.id(), total);
        } else {
            logger.debug("Order {}", order.id());
            ledger.post(order.id(), total);
        }
    }`,
)}
}
`;

/** About 200 lines that have nothing to do with Kafka, like most files. */
export const plainClass = (name: string): string => `namespace Shop;

public class ${name}
{
${repeat(
  28,
  (n) => `    public decimal Price${n}(decimal amount, int quantity)
    {
        var total = amount * quantity;
        if (total > ${n}) total -= total / 10;
        return Math.Round(total, 2);
    }
`,
)}
}
`;

/** Each version differs from all the others, and has the same size. */
export function schema(version: number): string {
  const optional = (name: string) => ({ name, type: ['null', 'string'], default: null });
  const fields = Array.from({ length: 30 }, (_, index) => optional(`field${index}`));
  const record = { type: 'record', name: 'Order', doc: typingPlace, fields: [...fields, optional(`since${version}`)] };
  return JSON.stringify(record, null, 2);
}
