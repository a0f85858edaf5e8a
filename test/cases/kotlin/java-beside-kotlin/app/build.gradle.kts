plugins {
    id("org.springframework.boot") version "3.3.4"
    kotlin("jvm") version "2.0.20"
}

dependencies {
    implementation("org.springframework.kafka:spring-kafka")
    implementation(project(":ledger"))
}
