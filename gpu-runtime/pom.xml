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

  <artifactId>fluxion-gpu-runtime</artifactId>
  <name>Fluxion GPU runtime</name>
  <description>Reserved for running generated code on a GPU. It holds no code yet.</description>

  <properties>
    <module.name>dev.fluxion.gpu</module.name>
  </properties>
</project>
