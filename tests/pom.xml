<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.fluxion</groupId>
    <artifactId>fluxion-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fluxion-tests</artifactId>
  <name>Fluxion tests</name>
  <description>End-to-end tests of the annotations, the processor and the runtime.</description>

  <properties>
    <module.name>dev.fluxion.tests</module.name>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-annotations</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-processor</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.testing.compile</groupId>
      <artifactId>compile-testing</artifactId>
      <version>${compile-testing.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <annotationProcessorPaths combine.children="append">
            <path>
              <groupId>dev.fluxion</groupId>
              <artifactId>fluxion-processor</artifactId>
              <version>${project.version}</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${vector-api.option}</argLine>
          <systemPropertyVariables>
            <!-- So that @Parallel loops are divided alike on every machine. -->
            <fluxion.threads>4</fluxion.threads>
            <fluxion.annotations.jar>${project.parent.basedir}/annotations/target/fluxion-annotations-${project.version}.jar</fluxion.annotations.jar>
            <fluxion.runtime.jar>${project.parent.basedir}/runtime/target/fluxion-runtime-${project.version}.jar</fluxion.runtime.jar>
            <fluxion.processor.jar>${project.parent.basedir}/processor/target/fluxion-processor-${project.version}.jar</fluxion.processor.jar>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
