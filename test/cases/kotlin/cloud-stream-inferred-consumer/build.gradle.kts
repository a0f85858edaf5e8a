dependencies {
    implementation("org.springframework.cloud:spring-cloud-starter-stream-kafka:4.3.0")
}
