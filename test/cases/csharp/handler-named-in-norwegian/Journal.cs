class Journalføring(ILedger ledger)
{
    public async Task Save(string entry)
    {
        try { await ledger.SaveAsync(entry); }
        catch (Exception error) { Console.WriteLine(error); }
    }
}
