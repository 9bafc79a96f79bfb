import { DEEPSEEK_PRICES_AS_OF } from '../../../shared/money/deepseek-prices';
import {
  priceNamed,
  pricesInForce,
  type ModelPrice,
  type Prices,
} from '../../../shared/money/prices';
import { invalid } from '../../../shared/refusal';
import { amount } from '../../../shared/task/flags/values';
import { text } from '../../../shared/text';
import { call } from '../connection';
import { words } from '../language';
import { command, option, show } from '../program';
import { table } from '../table';

type Flags = Partial<Record<'input' | 'cached' | 'output' | 'offPeakFactor', number>>;

const NEEDED = text('A new model needs this price. 0 is allowed.', '新模型需要此价格，可以为 0。');
const NOT_OWN = text('You have set no price under this name.', '你没有为这个名称设置过价格。');

export function addPriceCommands(): void {
  const prices = command({
    usage: 'prices',
    about: ['what a million tokens cost, by model', '各模型每百万 token 的价格'],
    examples: [
      'prices',
      'prices set acme/large --input 3 --cached 0.3 --output 15',
      'config set prices.currency CNY',
      'config set costPerMonth 50',
    ],
  });

  command({ usage: 'list', about: ['show them', '显示价格'], isDefault: true }, prices).action(
    async () => showPrices((await call('settings.get', {})).prices),
  );

  command(
    {
      usage: 'set <model>',
      about: [
        'price a model, provider/model, or * for all others',
        '为模型、提供方/模型或 *（其余模型）定价',
      ],
      options: [
        option('--input <amount>', 'input that missed the cache', '未命中缓存的输入', amount),
        option('--cached <amount>', 'input from the cache', '命中缓存的输入', amount),
        option('--output <amount>', 'output', '输出', amount),
        option(
          '--off-peak-factor <share>',
          'such as 0.5 for half price',
          '例如 0.5 表示半价',
          amount,
        ),
      ],
    },
    prices,
  ).action((model: string, flags: Flags) =>
    replace(model, (current) => {
      const { offPeakFactor = 1, ...given } = {
        ...priceNamed(pricesInForce(current), model),
        ...flags,
      };
      const rate = (name: 'input' | 'cached' | 'output'): number => {
        if (given[name] === undefined) throw invalid(`--${name}`, NEEDED);
        return given[name];
      };
      return [
        {
          model,
          input: rate('input'),
          cached: rate('cached'),
          output: rate('output'),
          offPeakFactor,
        },
      ];
    }),
  );

  command(
    { usage: 'remove <model>', about: ['forget a price that you set', '删除你设置的价格'] },
    prices,
  ).action((model: string) =>
    replace(model, ({ models }) => {
      if (!priceNamed(models, model)) throw invalid('model', NOT_OWN);
      return [];
    }),
  );
}

async function replace(model: string, by: (current: Prices) => ModelPrice[]): Promise<void> {
  const { prices, revision } = await call('settings.get', {});
  const old = priceNamed(prices.models, model);
  const models = [...prices.models.filter((price) => price !== old), ...by(prices)];
  const saved = await call('settings.update', {
    prices: { ...prices, models },
    expectedRevision: revision,
  });
  await showPrices(saved.prices);
}

async function showPrices(prices: Prices): Promise<void> {
  const { currency } = prices;
  const models = pricesInForce(prices).map((price) => ({
    ...price,
    builtInAsOf: prices.models.includes(price) ? null : DEEPSEEK_PRICES_AS_OF,
  }));
  await show({ currency, models }, async () => {
    const list = await table(
      words(
        'MODEL,INPUT,CACHED,OUTPUT,OFF-PEAK,BUILT IN AS OF',
        '模型,输入,缓存命中,输出,闲时,内置价格截至',
      ),
      models.map((it) => [
        it.model,
        it.input,
        it.cached,
        it.output,
        `×${it.offPeakFactor}`,
        it.builtInAsOf,
      ]),
    );
    const unit = words(
      `${currency} for a million tokens in peak hours.`,
      `高峰时段每百万 token 的价格（${currency}）。`,
    );
    return `${list}\n\n${unit}`;
  });
}
