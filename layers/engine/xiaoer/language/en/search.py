"""The English words that the search knows."""

# Words that say how a thing is asked, not what. A few passages are too few to show that they are common.
FILLER = """a about after all also am an and another any anyone anything are as at be been before being both but by bye
    can cannot cant could dear did do does doing done dont during each else fine for from get gets getting good got
    great had has have having he hello help her here hers hey hi him his how i if im in into is it its just kind
    kindly know let like many may me might mine more much must my need no nor not now of off oh ok okay on one onto
    or other our ours out over please pls possible question really shall she should so some someone something sorry
    such sure tell than thank thanks that the their theirs them then there these they thing this those time to today
    too u up ur us very want wanna was we well were what whats when where whether which while who whom whose why
    will with wonder wondering would yes yet you your yours
    actually anyway ask btw hang hmm q quick sec stuff til till um wait
    guys folks lol plz thx roughly usually normally typically exactly"""
# Words that any shop's questions are full of, whatever they are about.
LIGHT = """accept allow buy come day find give go goods item keep long look make new offer old order product
    provide put see sell send shop support take try use way work"""
# Each line is a meaning, and the words for it. A compound is on the line of each part: postage is shipping and a fee.
MEANINGS = """
shipping: shipping, ship, deliver, delivery, dispatch, postage, freight, send out, post, mail it, go out, sent out
shipping: shipment, send it to, send to, mail to
fee: fee, cost, charge, price, postage, how much is, how much does, expensive, extra, surcharge, how much, pay for
fee: who pays, quote, pricing, how much for, foot the bill, out of pocket
free: free, no charge, complimentary, at no cost, waive
courier: courier, carrier, logistics, who delivers, delivery company, ups, dhl, fedex, usps, dpd, evri, royal mail, sf
courier: ship with, ship by, send it with, driver, shipping company, ems, sf express, postman
arrive: arrive, arrival, reach, receive, get here, get to me, show up, turn up, come through, delivery, deliver
arrive: gets here, be here, get it by, have it by, get there, land, get my order, get my parcel
duration: duration, how long, how many days, how soon, how fast, how quickly, days, hours, weeks, when will, when do
duration: when can, when does, how quick, timeline, timeframe, time frame, turnaround, lead time, eta, deadline
duration: window, wait for, the wait, waiting, instant, immediately, straight away, right away, how slow, when should
duration: when is, when would, when am, too late, time limit, how much time, take long, fast, quickly, same day
duration: what day, how late
express: express, expedited, urgent, rush, overnight, next day
abroad: abroad, overseas, international, other countries, worldwide, country, countries, outside china, foreign
abroad: internationally, usa, united states, america, canada, uk, britain, europe, germany, france, australia, japan
abroad: korea, singapore, malaysia, outside of china, another country, the states, england, london, new york, tokyo
abroad: osaka, kuala lumpur, sydney, toronto, paris, italy, spain, netherlands, ireland, new zealand, india, thailand
abroad: vietnam, indonesia, philippines, brazil, mexico, russia, dubai, asia, global
customs: customs, duty, import tax, tariff, import fee, import charge, import duty, border
track: track, tracking
parcel: parcel, package
pickup: pickup, pick up, collect
address: address
return: return, send back, sent back, it back, them back, take back, taken back, ship back, ship it back, post it back
return: go back, give back, something back, returnable, send this back, mail back
unwanted: unwanted, any reason, change my mind, changed my mind, change of mind, do not like, do not want, regret
unwanted: no reason, not for me, a reason, no longer want, no longer need, not keen, hate it, do not need
unwanted: does not suit, not happy with, second thoughts
refund: refund, money back, money is back, reimburse, cash back, repay, paid back, pay me back, my money, credited
exchange: exchange, swap, replace, replacement, trade in, another one, new one, get another, send another, resend
exchange: switch it
cancel: cancel, cancellation
change: change, modify, edit, amend, update
damaged: damaged, broken, faulty, defective, defect, cracked, chipped, smashed, shattered, dented, scratched, torn
damaged: ripped, leak, crushed, in pieces, not working, does not work, crack, chip, snapped, in bits, busted, broke
damaged: damage, fault, flaw, squashed, bent, ruined
wrong: wrong, incorrect, mistake, not what i ordered, different item, different from, mix up, mixed up, not the one
wrong: your fault, your error
lost: lost, missing
opened: opened, unsealed, open it, seal, tasted, tried, broke the seal, broken the seal, cut open, open bag, open pack
opened: open packet, half used, drank
warranty: warranty, guarantee
repair: repair, fix
policy: policy, rule, terms
pay: pay, paid, payment, settle, pay for it
cash on delivery: cash on delivery, cod, pay on delivery, pay on arrival, cash, at the door, pay the driver
cash on delivery: pay the courier, pay when, pay upon
bank card: bank card, credit card, debit card, visa, mastercard, amex, unionpay, by card, foreign card
bank card: foreign credit card, cards accepted, take cards, accept cards, american express, master card
alipay: alipay
wechat: wechat, weixin
instalment: instalment, installment
checkout: checkout
invoice: invoice, receipt, fapiao, bill, proof of purchase, claim expenses, on expenses, for expenses, paperwork
invoice: billing details, tax id, tax number, vat number, e invoice, expense report, my accountant
tax: tax, vat
coupon: coupon, voucher, promo code, discount code, promotion code, code, promo, redeem, promotional code, offer code
coupon: coupon code, voucher code
discount: discount, sale, promotion, cheaper, deal, offer price, markdown, better price, special price, price break
discount: lower price, money off, percent off, save money
wholesale: wholesale, bulk, reseller, resell, trade price, distributor, large order, big order, large quantity, volume
wholesale: corporate order, moq, b2b, buy lots, order lots, loads, big quantity, large amount, in quantity, buy a lot
wholesale: order a lot, buying many, hundreds, dozens, stockist, quote, business order, group order, group buy
wholesale: minimum order
member: member, membership, loyalty, vip
points: points, reward
gift: gift, present, birthday, anniversary, wedding, gift wrap, gift wrapped, gift packaging, gift bag, christmas
gift: surprise
gift card: gift card, gift certificate
wrap: wrap, packaging, box, gift box, wrapping paper, gift wrap, gift wrapped, ribbon, gift bag, gift packaging
order: order, purchase
preorder: preorder, pre order
stock: stock, available, availability, sold out, restock
size: size, sizing, dimension, measurement, how big, capacity, how heavy, weigh, grams, ml
colour: colour, color
material: material, fabric, made of, made from, handmade, hand made, glaze
ingredient: ingredient
genuine: genuine, authentic, fake, counterfeit
wash: wash, clean, launder, dishwasher, stain, descale, rinse
storage: storage, store, keep fresh, fresh, stale, fridge, refrigerate, freezer, go off, damp, humid, sun, sunlight
storage: preserve, airtight, cupboard, pantry, chill, refrigerator, freeze, moisture, mould, mold, keep it sealed
storage: go bad, spoil, container, freshness, where to keep, how to keep, should i keep, do i keep, to keep my
expiry: expiry, expire, shelf life, best before, valid
install: install, installation, assemble, assembly, set up
customise: customise, custom made, personalise, personalize, engrave
sample: sample, trial
physical store: physical store, real store, retail store, showroom, in person, visit, brick and mortar, actual shop
physical store: real shop, physical shop, walk in, your store, your shop, online only, sell online, location, offline
physical store: branch, outlet, high street, boutique, storefront, shopfront, drop by, pop in, stop by, come by
physical store: walk into, web shop, in store, retail shop, physical location, located, face to face
opening hours: opening hours, business hours, closing time, working hours, support hours, are you open
weekend: weekend, saturday, sunday
holiday: holiday
contact: contact, customer service
phone: phone, telephone, hotline
email: email, e mail
account: account, make an account, create an account, my profile, username
password: password
login: login, log in, sign in
register: register, sign up
delete: delete, remove
privacy: privacy, personal data, personal information, my data, my details, card details, my information, gdpr
privacy: cookies
complaint: complaint, complain
route: original payment, same card, same account, back to my card, back the way, way that you paid, store credit
route: which account, what account, different card, another card, different account, another account, same way
route: original method, original card, back on my card, to my card, goes back, refund go, money go, in credit
route: as credit, as cash
used: unused, worn, unworn, second hand
wallet: paypal, apple pay, google pay
greeting card: handwritten, gift note, gift message, a note, a message, greeting card, little card, birthday card
greeting card: add a card, include a card, write a card, with a card, personal note, personal message, dedication
price match: price match, price protection, price drop, price adjustment, match a price, match the price
charged twice: charged twice, double charged, overcharged
review: review, rating, feedback
jobs: hiring, job, career, vacancy, work for you, internship, apply for a position
website: website, app, site, browser
subscription: subscription, subscribe, unsubscribe, newsletter
origin: origin, grown, sourced, come from, made in, supplier, harvest, farm, vintage, plantation, manufacturer
safety: safe, toxic, organic, allergy, allergic, pesticide, certified, lead free, bpa, food grade, gluten, gluten free
safety: vegan, halal, kosher, fair trade
environment: recycle, recyclable, eco, sustainable, biodegradable, plastic, plastic free, compostable, carbon
student: student, senior, military, teacher
instructions: instructions, manual, brew, steep, temperature
discount event: black friday, cyber monday, singles day, double 11, clearance, flash sale, giveaway
health: health, healthy, caffeine, decaf, calories, pregnant, pregnancy, insomnia, diet, weight loss, stomach
health: medicine, medication, side effect, diabetes, blood pressure, antioxidant
appliance: microwave, oven, stove, hob, induction, voltage, watt, battery
advice: best seller, bestseller, most popular, best selling, difference between, beginner, which one should
advice: which is better
firm: founder, who owns, ceo, in business, your brand, who founded
partner: affiliate, sponsor, influencer, franchise, collaborate, partnership, referral, refer a friend, dropship
social: instagram, facebook, tiktok, twitter, youtube, social media, livestream
class: workshop, classes, lesson, tasting session
"""
