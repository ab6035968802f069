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
    actually anyway ask btw hang hmm q quick sec stuff til till um wait"""
# Words that any shop's questions are full of, whatever they are about.
LIGHT = """accept allow buy come day find give go goods item keep long look make new offer old order product
    provide put see sell send shop support take try use way work"""
# Each line is a meaning, and the words for it. A compound is on the line of each part: postage is shipping and a fee.
MEANINGS = """
shipping: shipping, ship, deliver, delivery, dispatch, postage, freight, send out, post, mail it
fee: fee, cost, charge, price, postage, how much is, how much does, expensive, extra, surcharge, how much, pay for
fee: who pays
free: free, no charge, complimentary, at no cost
courier: courier, carrier, logistics, who delivers, delivery company, ups, dhl, fedex, usps, dpd, evri, royal mail, sf
arrive: arrive, arrival, reach, receive, get here, get to me, show up, turn up, come through
arrive: delivery, deliver
duration: duration, how long, how many days, how soon, how fast, how quickly, days, hours, weeks, when will, when do
duration: when can, when does, how quick, timeline, timeframe, time frame, turnaround, lead time, eta, deadline
duration: window
express: express, expedited, urgent, rush, overnight, next day
abroad: abroad, overseas, international, other countries, worldwide, country, countries, outside china, foreign
abroad: internationally, usa, united states, america, canada, uk, britain, europe, germany, france, australia, japan
abroad: korea, singapore, malaysia
customs: customs, duty, import tax, tariff, import fee, import charge
track: track, tracking
parcel: parcel, package
pickup: pickup, pick up, collect
address: address
return: return, send back, sent back, it back, them back, take back, taken back, ship back, ship it back, post it back
return: go back, give back, something back, returnable
unwanted: unwanted, any reason, change my mind, changed my mind, change of mind, do not like, do not want
unwanted: regret, no reason, not for me
refund: refund, money back, money is back, reimburse, cash back, repay
exchange: exchange, swap, replace, replacement, trade in, another one, new one
cancel: cancel, cancellation
change: change, modify, edit, amend, update
damaged: damaged, broken, faulty, defective, defect, cracked, chipped, smashed, shattered, dented, scratched, torn
damaged: ripped, leak, crushed, in pieces, not working, does not work
wrong: wrong, incorrect, mistake, not what i ordered
lost: lost, missing
opened: opened, unsealed, open it, seal, tasted, tried
warranty: warranty, guarantee
repair: repair, fix
policy: policy, rule, terms
pay: pay, paid, payment, settle
cash on delivery: cash on delivery, cod, pay on delivery, pay on arrival, cash
bank card: bank card, credit card, debit card, visa, mastercard, amex, unionpay, by card
alipay: alipay
wechat: wechat, weixin
instalment: instalment, installment
checkout: checkout
invoice: invoice, receipt, fapiao, bill, proof of purchase, expenses
tax: tax, vat
coupon: coupon, voucher, promo code, discount code, promotion code, code, promo, redeem
discount: discount, sale, promotion, cheaper, deal, offer price, markdown
wholesale: wholesale, bulk, reseller, resell, trade price, distributor, large order, big order, large quantity, volume
wholesale: corporate order, moq
member: member, membership, loyalty, vip
points: points, reward
gift: gift, present, birthday, anniversary, wedding
gift card: gift card, gift certificate
wrap: wrap, packaging, box, gift box, wrapping paper
order: order, purchase
preorder: preorder, pre order
stock: stock, available, availability, sold out, restock
size: size, sizing, dimension, measurement
colour: colour, color
material: material, fabric, made of, made from
ingredient: ingredient
genuine: genuine, authentic, fake, counterfeit
wash: wash, clean, launder
storage: storage, store, keep fresh, fresh, stale, fridge, refrigerate, freezer, go off, damp, humid, sun, sunlight
storage: preserve
expiry: expiry, expire, shelf life, best before, valid
install: install, installation, assemble, assembly, set up
customise: customise, customize, custom made, personalise, personalize, engrave
sample: sample, trial
physical store: physical store, real store, retail store, showroom, in person, visit, brick and mortar, actual shop
physical store: real shop, physical shop, walk in, your store, your shop, online only, sell online, location
opening hours: opening hours, business hours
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
privacy: privacy, personal data, personal information
complaint: complaint, complain
route: original payment, same card, same account, back to my card, back the way, way that you paid, store credit
used: unused, worn, unworn, second hand
wallet: paypal, apple pay, google pay
greeting card: handwritten, gift note, gift message, a note, a message
price match: price match, price protection, price drop, price adjustment, match a price, match the price
charged twice: charged twice, double charged, overcharged
review: review, rating, feedback
jobs: hiring, job, career, vacancy
website: website, app, site, browser
subscription: subscription, subscribe, unsubscribe, newsletter
origin: origin, grown, sourced, come from, made in
safety: safe, toxic, organic, allergy, allergic, pesticide, certified
environment: recycle, recyclable, eco, sustainable, biodegradable
student: student, senior, military, teacher
instructions: instructions, manual, brew, steep, temperature
"""
