dependencies {
    implementation("io.quarkus:quarkus-messaging-kafka:3.20.3")
}
