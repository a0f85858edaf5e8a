// expect: outbox-not-confirmed@warning
import java.sql.*;
import org.apache.kafka.clients.producer.*;

class Relay {
    void run(Connection connection, KafkaProducer<String, String> producer) throws Exception {
        ResultSet rows = connection.createStatement().executeQuery("SELECT id, body FROM outbox");
        while (rows.next()) {
            producer.send(new ProducerRecord<>("orders", rows.getString("body")));
            PreparedStatement delete = connection.prepareStatement("DELETE FROM outbox WHERE id = ?");
            delete.setLong(1, rows.getLong("id"));
            delete.executeUpdate();
        }
    }
}
