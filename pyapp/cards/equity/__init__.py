"""Who wins how often: two to nine hands or ranges, in hold'em and Omaha.

A deal gives every player a hand and completes the board. It counts by the product of the hands'
weights, and no card is dealt twice.
"""
