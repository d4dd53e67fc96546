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
    <samples.jar>${project.build.directory}/${project.build.finalName}.jar</samples.jar>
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
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-gpu-runtime</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-gpu-stand-in</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Makes Maven build the processor first, and recompile the samples when it changes. -->
    <dependency>
      <groupId>dev.fluxion</groupId>
      <artifactId>fluxion-processor</artifactId>
      <scope>provided</scope>
    </dependency>
    <!-- javac warns of an annotation on the processor's class if it cannot load it. -->
    <dependency>
      <groupId>com.google.auto.service</groupId>
      <artifactId>auto-service-annotations</artifactId>
      <version>${auto-service.version}</version>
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
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>org.knowm.xchart</groupId>
      <artifactId>xchart</artifactId>
      <version>${xchart.version}</version>
      <!-- They serve formats other than PNG. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <!-- Each sample's profile turns this on, and gives the arguments. -->
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <configuration>
            <executable>${java.home}/bin/java</executable>
            <workingDirectory>${session.executionRootDirectory}</workingDirectory>
          </configuration>
          <executions>
            <execution>
              <id>sample</id>
              <phase>package</phase>
              <goals>
                <goal>exec</goal>
              </goals>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>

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
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>gpu,${excludedGroups}</excludedGroups>
              <classpathDependencyExcludes>dev.fluxion:fluxion-gpu-runtime</classpathDependencyExcludes>
            </configuration>
          </execution>
          <!-- In a JVM of their own, since the stand-in must be there before anything looks for a driver. -->
          <execution>
            <id>gpu</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>gpu</groups>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- One jar that runs with plain java. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.fluxion.samples.mixture.Main</mainClass>
                </transformer>
              </transformers>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>**/module-info.class</exclude>
                  </excludes>
                </filter>
                <!-- The licence and notice in hipparchus-core cover this jar too. -->
                <filter>
                  <artifact>org.hipparchus:hipparchus-optim</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                  </excludes>
                </filter>
                <!-- And those in jackson-core cover these two. -->
                <filter>
                  <artifact>com.fasterxml.jackson.core:jackson-databind</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>com.fasterxml.jackson.core:jackson-annotations</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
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

    <!--
      mvn -q -Pmixture package [-Dmixture.file=FILE]

      .mvn/jvm.config turns off the exec plugin's log, which would bury the program's message about
      a bad file under a stack trace of Maven's own.
    -->
    <profile>
      <id>mixture</id>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <arguments>
                <argument>${vector-api.option}</argument>
                <argument>-jar</argument>
                <argument>${samples.jar}</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Apart, because an unset property would still be passed, as an empty argument. -->
    <profile>
      <id>mixture-file</id>
      <activation>
        <property>
          <name>mixture.file</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <arguments>
                <argument>${vector-api.option}</argument>
                <argument>-jar</argument>
                <argument>${samples.jar}</argument>
                <argument>${mixture.file}</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q package -Dsample=NAME runs dev.fluxion.samples.NAME.Main. -->
    <profile>
      <id>sample</id>
      <activation>
        <property>
          <name>sample</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <commandlineArgs>${vector-api.option} -cp "${samples.jar}" dev.fluxion.samples.${sample}.Main</commandlineArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pwave package [-Dwave.command=benchmark] -->
    <profile>
      <id>wave</id>
      <properties>
        <wave.command>invert</wave.command>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <arguments>
                <argument>-Xmx256m</argument>
                <argument>${vector-api.option}</argument>
                <argument>-cp</argument>
                <argument>${samples.jar}</argument>
                <argument>dev.fluxion.samples.wave.Main</argument>
                <argument>${wave.command}</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pnist package -Dnist.folder=FOLDER -->
    <profile>
      <id>nist</id>
      <properties>
        <nist.folder>.</nist.folder>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <arguments>
                <argument>-cp</argument>
                <argument>${samples.jar}</argument>
                <argument>dev.fluxion.samples.nist.Main</argument>
                <argument>${nist.folder}</argument>
              </arguments>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- mvn -q -Pgradbench package [-Dgradbench.folder=/FOLDER] [-Dgradbench.eval=NAME] [-Dgradbench.options="OPTIONS"] -->
    <profile>
      <id>gradbench</id>
      <properties>
        <gradbench.folder>${session.executionRootDirectory}/../gradbench</gradbench.folder>
        <gradbench.eval>hello</gradbench.eval>
        <gradbench.options/>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <configuration>
              <workingDirectory>${gradbench.folder}</workingDirectory>
              <environmentVariables>
                <PYTHONPATH>python/gradbench</PYTHONPATH>
              </environmentVariables>
              <commandlineArgs>${vector-api.option} -cp "${samples.jar}" dev.fluxion.samples.gradbench.Main python3 python/gradbench/gradbench/evals/${gradbench.eval}/run.py ${gradbench.options}</commandlineArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
