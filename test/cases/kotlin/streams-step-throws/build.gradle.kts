dependencies {
    implementation("org.apache.kafka:kafka-streams:3.9.1")
}
