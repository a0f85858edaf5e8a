/** The annotations of Spring's container, and their namesakes in Jakarta and MicroProfile. */

export const valueAnnotations = ['Value', 'ConfigProperty'];
export const injectionAnnotations = ['Autowired', 'Inject', 'Resource', 'Channel', ...valueAnnotations];
export const componentAnnotations = (
  'Component Service Repository Controller RestController Configuration AutoConfiguration TestConfiguration ' +
  'SpringBootApplication ConfigurationProperties Named Singleton ApplicationScoped RequestScoped Dependent'
).split(' ');
export const factoryAnnotations = ['Bean', 'Produces'];
/** Those that do not make a class a bean. */
export const inertAnnotations =
  /^(?:Slf4j|Log4j2?|\w+Constructor|Data|Getter|Setter|Enable\w+|KafkaListener|SuppressWarnings)$/;
