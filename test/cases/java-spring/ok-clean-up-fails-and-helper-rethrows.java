// verdict: at-least-once
// forbid: failure-skips-record
import com.google.common.base.Throwables;
import java.io.IOException;
import java.nio.file.*;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.stereotype.Component;

@Component
class Archiver {
  private Bucket bucket;

  @KafkaListener(topics = "letters", groupId = "archive")
  public void on(String letter) throws IOException {
    Path copy = Files.writeString(Files.createTempFile("letter", ".txt"), letter);
    try {
      bucket.upload(copy);
    } catch (Exception e) {
      Throwables.propagate(e);
    }
    try {
      Files.delete(copy);
    } catch (IOException e) {
      System.err.println("left behind");
    }
  }
}
