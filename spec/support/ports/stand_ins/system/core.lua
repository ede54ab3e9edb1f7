-- Busted only times the specs with this module, so whole seconds will do.
return { gettime = os.time, monotime = os.time }
