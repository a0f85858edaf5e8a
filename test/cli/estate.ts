import { commit, consuming, producing, save, service } from '../topics/project';
import { scratch } from '../workspace/scratch';

/** Two repositories with a consumer of each risk, for the tests of `oncewise report`. */

export const hostileTopic = '=1+1 </script><img src=x onerror=alert(1)>';
export const secret = 'hunter2';

const swallows = `try { await store.SaveAsync(record.Message.Value, "${secret}"); } catch (Exception e) { Console.WriteLine(e); } ${commit}`;

const listener = `import org.springframework.kafka.annotation.KafkaListener;
@org.springframework.stereotype.Service
class Mailer {
  Store store;
  @KafkaListener(topics = "orders", groupId = "mail")
  void on(String order) { store.save(order); }
}`;

export const estate = (): string =>
  scratch({
    'back/.git/HEAD': '',
    'back/.github/CODEOWNERS': '* @acme/platform\n/warehouse/ @acme/stock ops@example.com\n',
    'back/alerts/pom.xml': '<project />',
    'back/alerts/src/main/java/Mailer.java': listener,
    'back/feed/Feed.scala': 'import org.apache.kafka.clients.consumer.KafkaConsumer\n',
    'back/stream/app.py': 'import faust\napp = faust.App("a")\n@app.agent("orders")\nasync def on(orders): pass\n',
    ...service('back/warehouse', consuming('orders', { body: commit + save })),
    ...service('back/api', consuming('orders')),
    'front/.git/HEAD': '',
    ...service('front/api', producing('orders')),
    ...service('front/search', consuming(hostileTopic, { body: swallows })),
  });
