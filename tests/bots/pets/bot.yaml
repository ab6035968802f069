name: Paws
languages: [en, zh]
understanding: {topics: shop}
catalog: {currency: "$"}
