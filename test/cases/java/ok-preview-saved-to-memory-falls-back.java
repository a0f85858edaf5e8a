// verdict: at-least-once
// clean
import java.io.*;
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.pdfbox.pdmodel.PDDocument;

class Archiver {
  void run(Archive archive) {
    Properties settings = new Properties();
    settings.put("group.id", "archive");
    settings.put("enable.auto.commit", "false");
    settings.put("auto.offset.reset", "earliest");
    KafkaConsumer<String, byte[]> consumer = new KafkaConsumer<>(settings);
    consumer.subscribe(List.of("letters"));
    while (true) {
      for (ConsumerRecord<String, byte[]> record : consumer.poll(Duration.ofSeconds(1))) {
        ByteArrayOutputStream preview = new ByteArrayOutputStream();
        try {
          PDDocument document = new PDDocument(record.value());
          document.save(preview);
        } catch (IOException e) {
          System.err.println("no preview");
        }
        archive.store(record.value(), preview.toByteArray());
      }
      consumer.commitSync();
    }
  }
}
