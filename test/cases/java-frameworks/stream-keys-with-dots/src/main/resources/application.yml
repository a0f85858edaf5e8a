spring.cloud.stream:
  kafka.binder.brokers: broker:9092
  bindings.orders-in-0:
    destination: orders
    group: billing
