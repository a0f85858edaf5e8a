server:
  port: 1
spring:
  kafka:
    consumer:
      auto-offset-reset: earliest
