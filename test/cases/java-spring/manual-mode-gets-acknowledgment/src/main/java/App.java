import org.springframework.scheduling.annotation.EnableAsync;
@org.springframework.boot.autoconfigure.SpringBootApplication
@EnableAsync
public class App {}
