package oracle;

public final class Storage {
    public record RecordStore(String kind) {
        public static RecordStore open(String name) { return new RecordStore(name.equals("orders") ? "save" : "rescue"); }
        public void save(String key, String value) { Run.current.write(kind, value); }
        public void index(String key, String value) { Run.current.write("index", value); }
    }

    public static final class DeadLetterQueue {
        public static DeadLetterQueue open(String name) { return new DeadLetterQueue(); }
        public void publish(String key, String value) { Run.current.write("rescue", value); }
    }
}
