@Component
class Orders {
    private Store store;

    @Reliable("orders")
    void onOrder(String order) {
        store.save(order);
    }

    @Reliable("refunds")
    void onRefund(String refund) {
        try {
            store.save(refund);
        } catch (RuntimeException e) {
            e.printStackTrace();
        }
    }
}
