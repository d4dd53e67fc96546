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

  <artifactId>fluxion-samples</artifactId>
  <name>Fluxion samples</name>
  <description>Programs that use generated derivatives.</description>

  <properties>
    <module.name>dev.fluxion.samples</module.name>
    <maven.deploy.skip>true</maven.deploy.skip>
    <!-- A javac of its own runs the processor as a user's would, without Maven's exports. -->
    <maven.compiler.fork>true</maven.compiler.fork>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-annotations</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-runtime</artifactId>
    </dependency>
    <!-- Makes Maven build the processor first, and recompile the samples when it changes. -->
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-core</artifactId>
      <version>${hipparchus.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hipparchus</groupId>
      <artifactId>hipparchus-optim</artifactId>
      <version>${hipparchus.version}</version>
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
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <properties>
        <!-- Error Prone does need the exports. -->
        <maven.compiler.fork>false</maven.compiler.fork>
      </properties>
    </profile>
  </profiles>
</project>
