dependencies {
    implementation("io.micronaut.kafka:micronaut-kafka:5.7.0")
}
