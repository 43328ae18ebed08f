"""ADO.NET, Dapper and `TransactionScope`."""

from movenext.frameworks.framework import Framework


class AdoNet(Framework):
    roles = ("adonet.connections:SQL",)
    models = {"transactions": "TransactionScope TransactionScopeOption TransactionScopeAsyncFlowOption"}
