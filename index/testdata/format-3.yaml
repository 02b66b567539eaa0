# The governance of the golden bundle of format 3, which has what format 2 cannot hold.
tools:
  - {match: shop/order_find, bind: {filter.shop_id: tenant}, arguments: [filter.status]}
  - {match: shop/parcel_track, examples: [where is my package]}
